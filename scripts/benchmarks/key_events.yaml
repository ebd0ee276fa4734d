# Key events of 96 stories in the Reuters archive. A model wrote them from its own knowledge, with no article
# or timeline at hand. So a few have a wrong day, and the archive has no sentence for some.
# A sentence tells an event if it matches each part between pluses. Slashes separate the word beginnings that would do.
abn-amro:
  query: abn
  events:
    2007-02-21: tci/hedge fund + break/split/sell
    2007-03-19: barclays + talks
    2007-04-13: royal bank/rbs + santander/fortis
    2007-04-23: barclays + agree/buy/deal
    2007-04-25: 72/rival/consortium/trump
    2007-05-03: court/judge + freez/froze/block
    2007-05-29: 71.1/71 billion/launch
    2007-07-13: supreme court/court + lasalle
    2007-07-23: barclays + rais/sweeten/china
    2007-10-05: barclays + withdr/conced/drop/abandon
    2007-10-08: 86 percent/won/victory
    2008-10-03: nationali
    2010-05-10: 500 million
amr:
  query: (amr OR "american airlines") AND (bankruptcy OR "us airways")
  events:
    2011-11-29: file + bankruptcy/chapter 11
    2012-02-01: 13,000
    2012-03-27: contracts + void/reject/throw/scrap
    2012-04-20: unions + support/back
    2012-08-31: non-disclosure/nondisclosure/confidential
    2012-12-07: pilots + ratif/approv
    2013-02-14: 11 billion/merge
    2013-03-27: judge + approv
    2013-08-13: block/sue/lawsuit
    2013-09-12: judge + approv
    2013-11-12: settl/agree
apple:
  query: apple AND (jobs OR cook) AND (iphone OR ipad)
  events:
    2007-01-09: unveil/introduc + iphone/phone
    2007-06-29: iphone + sale/line/buy/launch/debut
    2007-09-05: price + cut/slash
    2008-06-09: iphone + unveil/faster/3g/new
    2009-01-14: leave
    2010-01-27: ipad + unveil/introduc/took the wraps
    2010-04-03: ipad
    2010-06-07: iphone + unveil
    2010-07-16: case/antenna
    2011-01-17: leave
    2011-03-02: ipad + unveil/stage
    2011-08-24: resign
    2011-10-05: died/dead/death
    2012-03-19: dividend
    2012-09-12: iphone 5
    2012-10-23: mini/smaller
    2013-04-23: 100 billion/buyback
    2013-09-10: iphone + unveil/introduc/two
apple-samsung:
  query: apple AND samsung AND patent
  events:
    2011-04-18: sue + apple
    2011-08-09: german + ban/bar/injunction/block
    2011-10-13: australia + ban/injunction/block
    2012-06-26: galaxy tab/tablet + ban/injunction/block/stop
    2012-06-29: nexus
    2012-07-31: trial/opening/jury
    2012-08-24: 1.05/1 billion/jury + verdict/victory/award/found
    2012-12-17: den/reject + injunction/ban
    2013-03-01: 450/cut/slash/reduc + damages/award
    2013-06-04: itc/trade commission/trade agency/trade panel + ban/infring/rul
    2013-08-03: veto/overturn/overrul
    2013-11-21: '290'
att-tmobile:
  query: '"t-mobile" AND "at&t"'
  events:
    2011-03-20: 39 billion
    2011-05-11: senat/lawmakers/hearing
    2011-08-31: block/sue + justice/government/administration
    2011-09-06: sprint + sue/lawsuit/suit
    2011-09-21: trial + february
    2011-11-22: fcc/federal communications + hearing/review/judge/oppos
    2011-11-24: withdr/4 billion
    2011-12-19: drop/abandon/end/scrap/gave up
auto:
  query: (automakers OR "auto industry" OR "big three") AND (bailout OR rescue OR aid)
  events:
    2008-11-07: cash + gm/general motors
    2008-11-18: congress/senat/lawmakers + plead/ask/warn/urg/testif
    2008-11-20: plan + democrat/congress/lawmakers
    2008-12-02: 34 billion/plans
    2008-12-10: house + approv/pass
    2008-12-11: senate + fail/collaps/reject
    2008-12-19: '17.4'
    2008-12-29: gmac
    2009-02-17: plan/billion + gm/general motors/chrysler
    2009-03-19: suppliers + 5 billion
    2009-03-30: reject/wagoner/60 days
    2009-04-30: chrysler + bankruptcy
    2009-06-01: bankruptcy + gm/general motors
bce:
  query: bce AND (buyout OR teachers)
  events:
    2007-04-17: talks
    2007-06-30: agree/buy + billion
    2007-09-21: shareholders + approv
    2008-05-21: court + bondholders/debt
    2008-06-20: supreme court
    2008-07-04: final/financing/agree
    2008-11-26: solven/jeopardy/doubt/unlikely
    2008-12-11: dead/collaps/terminat
berkshire:
  query: buffett AND berkshire AND (deal OR stake OR sokol)
  events:
    2007-12-25: marmon
    2008-04-28: wrigley
    2008-09-23: goldman + 5 billion
    2008-10-01: general electric/ge + 3 billion
    2009-02-28: worst/96 percent/letter
    2009-11-03: burlington
    2010-10-25: combs
    2011-03-14: lubrizol
    2011-03-30: sokol + resign/quit
    2011-08-25: bank of america + 5 billion
    2011-09-26: buy back/buyback/repurchas
    2011-11-14: ibm
    2012-04-17: cancer
    2013-02-14: heinz
berlusconi:
  query: berlusconi
  events:
    2010-12-14: confidence
    2011-09-20: downgrad/cut + rating/s&p/standard
    2011-10-14: confidence
    2011-11-08: resign/majority
    2011-11-12: resign
    2011-11-16: monti + sworn/government/cabinet
    2012-10-26: sentenc/convict
    2012-12-08: monti + resign
    2013-02-25: election/vote + deadlock/stalemate/inconclusive/gridlock/protest
    2013-08-01: upheld/uphold/confirm
    2013-09-28: ministers + resign/pull/quit
    2013-10-02: confidence
best-buy:
  query: '"best buy" AND (schulze OR dunn OR joly)'
  events:
    2012-03-29: 50 + stores
    2012-04-10: resign/quit
    2012-05-14: schulze/chairman/founder + step/relationship
    2012-06-07: resign
    2012-08-06: offer/private/buy + schulze/founder
    2012-08-20: joly/carlson
    2012-08-27: due diligence/books/financial information/access
    2013-03-01: talks/offer/bid + end/fail/no/not
    2013-03-25: emeritus/return/rejoin
bhp-potash:
  query: bhp AND potash
  events:
    2010-08-17: reject/rebuff
    2010-08-18: hostile
    2010-09-22: sue/lawsuit/suit
    2010-10-21: saskatchewan + oppos/reject/against/urge
    2010-11-03: block/reject
    2010-11-14: withdr/scrap/abandon/drop
bhp-rio:
  query: bhp AND rio
  events:
    2007-11-08: reject/rebuff/approach/propos
    2007-11-26: defen/dividend/asset sales
    2007-12-21: deadline/february 6
    2008-02-01: chinalco/china/alcoa + stake
    2008-02-06: hostile/3.4/147
    2008-07-04: investigation/probe/inquiry
    2008-10-01: australia + clear/approv
    2008-11-25: abandon/drop/walk/pull/scrap
    2009-02-12: '19.5'
    2009-06-05: joint venture/scrap/dump/rights
    2010-10-18: scrap/abandon/ditch/drop
blackberry:
  query: (blackberry OR rim) AND (lazaridis OR balsillie OR heins OR fairfax)
  events:
    2010-09-27: playbook/tablet + unveil
    2011-07-25: 2,000
    2011-10-13: outage/disruption
    2012-01-22: step/resign/bow/replac/hand
    2012-03-29: loss/balsillie
    2012-05-29: bankers/loss
    2012-06-28: delay/5,000
    2013-01-30: unveil/launch + blackberry 10/bb10/new
    2013-08-12: sale/options/alternatives
    2013-09-20: 4,500/loss
    2013-09-23: '4.7'
    2013-11-04: abandon/chen/scrap/called off
boeing-tanker:
  query: tanker AND (boeing OR eads OR northrop)
  events:
    2008-02-29: northrop/eads + won/award/beat
    2008-03-11: protest
    2008-06-18: uph/sustain/back + protest/boeing
    2008-07-09: reopen/new competition/rebid
    2008-09-10: cancel/terminat/scrap/postpon
    2009-09-24: draft/new/rules/competition
    2010-03-08: northrop + withdr/drop/not/pull
    2010-04-20: eads + bid/compet
    2011-02-24: boeing + won/win/award
    2011-03-04: eads + not/conced
bofa-merrill:
  query: '"bank of america" AND merrill AND (lewis OR thain OR bonuses)'
  events:
    2008-09-15: buy/acqui + 50 billion/44 billion/merrill
    2008-12-05: shareholders + approv
    2009-01-16: 20 billion
    2009-01-22: thain + oust/resign/leav
    2009-04-23: pressur/threat + paulson/bernanke/government
    2009-04-29: chairman + strip/oust/remov/lost/replac
    2009-06-11: lawmakers/congress/testif/hearing
    2009-08-03: 33 million
    2009-09-14: judge + reject
    2009-09-30: lewis + retir/step/leav
    2009-12-02: repay + 45 billion
    2010-02-04: cuomo/attorney general + charg/sue
    2012-09-28: 2.43/2.4 billion
chesapeake:
  query: chesapeake AND mcclendon
  events:
    2012-04-18: 1.1 billion/loans/borrow
    2012-04-26: end + program/perk
    2012-05-01: chairman
    2012-05-02: hedge fund
    2012-05-11: 3 billion
    2012-05-25: icahn + stake
    2012-06-04: board/directors + replac/four
    2012-06-08: shareholders + reject/rebuk/vot
    2012-06-21: dunham/chairman
    2013-01-29: step/retir/leav
    2013-05-20: lawler/anadarko
chrysler:
  query: chrysler AND (fiat OR cerberus OR bankruptcy OR "government loans")
  events:
    2008-10-11: talks + gm/general motors
    2008-12-19: 17.4/loans/bailout + bush/government
    2009-01-20: fiat + 35 percent/alliance/stake
    2009-02-17: plan/billion + more/additional/request/ask
    2009-03-30: obama/administration + 30 days/reject/fiat
    2009-04-30: file + bankruptcy/chapter 11
    2009-05-14: '789'
    2009-06-01: judge + approv
    2009-06-08: supreme court + delay/stay/hold
    2009-06-10: complet/clos
    2011-05-24: repa/paid + loans
    2011-07-21: treasury/government + exit/sold/sale
    2013-09-23: ipo/public offering + file
cit:
  query: cit
  events:
    2008-03-20: '7.3'
    2008-12-22: bank holding
    2009-07-15: talks + end/collaps/fail/ceas/broke
    2009-07-20: 3 billion
    2009-10-01: exchange/restructuring plan
    2009-10-13: peek/chief executive + resign/step/retir/leav
    2009-11-01: file + bankruptcy/chapter 11
    2009-12-10: emerg
    2010-02-07: thain
citi-bailout:
  query: citigroup AND (pandit OR bailout OR prince)
  events:
    2007-11-04: prince + resign/step/retir
    2007-11-26: abu dhabi
    2007-12-11: pandit + nam
    2008-01-15: loss/18.1/dividend
    2008-11-17: 52,000/50,000
    2008-11-24: rescue/306/300 billion/20 billion/bail
    2009-01-13: smith barney
    2009-01-16: split/two
    2009-02-27: 36 percent/convert/stake
    2009-12-14: repay
    2010-12-06: treasury/government + remaining/sold/sell/exit
    2012-04-17: shareholders + pay/compensation
    2012-10-16: pandit + resign/quit/step
clear-channel:
  query: '"clear channel"'
  events:
    2006-11-16: agree/buy/acqui + billion
    2007-04-18: rais/39
    2007-05-18: 39.20/accept/approv
    2007-09-25: shareholders + approv
    2008-03-26: sue
    2008-05-13: 36/settl
    2008-07-24: shareholders + approv
    2008-07-30: complet/clos
countrywide:
  query: countrywide
  events:
    2007-07-24: profit/earnings + fell/drop/declin/cut/slash
    2007-08-16: '11.5'
    2007-08-22: 2 billion + bank of america
    2007-09-07: 12,000
    2007-10-26: 1.2 billion/loss
    2008-01-11: bank of america + buy/acqui
    2008-06-25: sue/approv
    2008-07-01: complet/clos
    2009-06-04: mozilo + charg/fraud
    2010-10-15: mozilo + settl/67.5
    2011-06-29: '8.5'
    2011-12-21: '335'
    2013-10-23: liable/jury
dell-buyout:
  query: dell AND (buyout OR icahn OR "silver lake")
  events:
    2013-01-14: talks + private/buyout
    2013-02-05: '24.4'
    2013-02-08: southeastern/largest + oppos/object/undervalu/against
    2013-03-06: icahn + stake/dividend
    2013-03-25: blackstone + icahn
    2013-04-19: blackstone + end/withdr/drop/pull
    2013-05-10: icahn + alternative/propos/offer/12
    2013-07-08: iss/advisory + recommend/back
    2013-07-18: postpon/adjourn/delay
    2013-07-24: rais/sweeten/13.75
    2013-08-02: special dividend/sweeten/voting rule
    2013-09-09: icahn + gave up/end/drop/bow/conced/give
    2013-09-12: approv/won/clinch
delta:
  query: delta AND (northwest OR "us airways") AND (merger OR bid)
  events:
    2006-11-15: 8 billion
    2006-12-19: reject
    2007-01-10: rais
    2007-01-31: withdr/drop
    2007-04-30: emerg/exit
    2008-04-14: buy/merg/acqui/agree
    2008-09-25: shareholders + approv
    2008-10-29: approv/clos/complet
dexia:
  query: dexia
  events:
    2008-09-30: 6.4/bailout/inject
    2008-10-09: guarantee
    2008-11-14: fsa/assured
    2011-10-04: rescue/guarantee/break/support
    2011-10-10: nationali/4 billion/90 billion
    2012-06-08: denizbank/sberbank
    2012-11-08: '5.5'
dodd-frank:
  query: ("wall street reform" OR "financial reform" OR "financial regulation") AND (bill OR obama)
  events:
    2009-03-26: geithner + propos/call/outlin/unveil/plan
    2009-06-17: obama + unveil/propos/plan/laid
    2009-11-10: dodd + unveil/propos/bill
    2009-12-11: house + approv/pass
    2010-01-21: obama + propos/limit/restrict/threat
    2010-03-15: dodd + unveil/bill/propos
    2010-03-22: committee/panel + approv/vot/pass
    2010-04-26: republicans + block
    2010-05-20: senate + approv/pass
    2010-06-25: agree/deal/hammer/final
    2010-06-30: house + approv/pass
    2010-07-15: senate/congress + approv/pass
    2010-07-21: sign
dow-jones-bid:
  query: '"dow jones" AND (murdoch OR bancroft)'
  events:
    2007-05-01: 5 billion/$60
    2007-05-31: bancroft/family + meet/consider
    2007-06-04: met/meet
    2007-06-21: ge/general electric/pearson + not/end/drop/abandon
    2007-06-26: editorial + agree
    2007-07-17: board + approv/endors/recommend/back
    2007-08-01: agree/buy/won/deal + billion
    2007-12-13: shareholders/complet/clos
dubai-world:
  query: '"dubai world" AND debt'
  events:
    2009-11-25: standstill/delay
    2009-11-30: 26 billion/guarantee/responsib
    2009-12-14: abu dhabi + 10 billion
    2009-12-21: creditors + meet/met
    2010-03-25: '9.5'
    2010-05-20: 23.5/agree/deal
    2010-09-10: agree/deal/approv + creditors
eads-bae:
  query: eads AND bae
  events:
    2012-09-12: talks
    2012-10-01: lagardere
    2012-10-08: invesco/shareholder
    2012-10-10: collaps/call/abandon/scrap/fail
    2012-12-05: shareholder/ownership/governance + overhaul/agree/deal/shake
ecb:
  query: (ecb OR "european central bank") AND (draghi OR trichet) AND crisis
  events:
    2008-10-08: cut
    2009-05-07: covered bonds/1 percent/1.0 percent
    2010-05-10: buy/bought + bonds
    2011-04-07: rais + rate
    2011-07-07: rais + rate
    2011-08-07: ital + buy/bond
    2011-09-09: stark/chief economist + resign/quit
    2011-11-03: cut + rate
    2011-12-08: cut/three-year
    2011-12-21: 489/490
    2012-02-29: 530/529
    2012-07-05: cut + rate
    2012-07-26: whatever
    2012-09-06: unlimited/bond-buying/bond buying
    2013-05-02: cut + rate
    2013-11-07: cut + rate
fed-qe:
  query: (fed OR "federal reserve") AND ("quantitative easing" OR "bond-buying" OR "bond purchases")
  events:
    2008-12-16: zero
    2009-03-18: 300 billion/trillion
    2010-08-10: reinvest/proceeds
    2010-08-27: bernanke
    2010-11-03: 600 billion
    2011-08-09: 2013/two years/two more years
    2011-09-21: 400 billion/twist
    2012-01-25: '2014'
    2012-06-20: twist/267 billion
    2012-09-13: 40 billion/third round/qe3/aggressive
    2012-12-12: 6.5 percent/45 billion
    2013-05-22: bernanke
    2013-06-19: later this year/slow/scale back/reduc
    2013-09-18: surpris/continu/maintain/unchanged/keep/defied
flash-crash:
  query: '"flash crash"'
  events:
    2010-05-06: plung/fell/drop/crash + minutes/points
    2010-05-18: circuit breaker
    2010-06-10: circuit breaker + approv
    2010-10-01: report + trade/sale/waddell
    2011-02-18: panel/committee + recommend
ford:
  query: ford AND mulally
  events:
    2006-11-27: 18 billion/financing/borrow
    2007-01-25: '12.7'
    2007-03-12: aston
    2007-11-03: uaw/union + agree/deal
    2008-03-26: tata
    2008-04-28: kerkorian
    2008-07-24: '8.7'
    2008-12-02: 9 billion/plan
    2009-01-29: 14.6/loss
    2009-11-02: profit
    2010-01-28: profit
    2010-03-28: geely/volvo
    2010-06-02: mercury
    2011-12-08: dividend
    2012-05-22: investment grade/investment-grade
    2012-11-01: fields/2014
foreclosure:
  query: foreclosure* AND ("robo-signing" OR "attorneys general" OR servicers)
  events:
    2009-02-18: 75 billion/275 billion
    2010-09-20: gmac/ally
    2010-10-08: bank of america + halt/suspend/stop
    2010-10-13: 50 states/all 50/attorneys general + investigat/prob
    2010-10-18: resum
    2011-04-13: regulators + order/agree/settl
    2011-12-01: massachusetts + sue/lawsuit
    2012-02-09: 25 billion
    2012-03-12: filed/court
    2013-01-07: 8.5 billion
galleon:
  query: rajaratnam OR galleon
  events:
    2009-10-16: charg/arrest + insider
    2009-10-21: wind/clos/liquidat/shut + fund/galleon
    2009-11-05: charg/arrest + 14/fourteen/more/new
    2009-12-15: indict
    2010-01-07: guilty + kumar/mckinsey
    2010-11-24: wiretap + judge/rul
    2011-03-01: gupta + charg/accus/sec
    2011-03-08: trial + jur/began/start/open
    2011-05-11: guilty/convict
    2011-10-13: sentenc/11 years/11-year
    2011-10-26: gupta + arrest/charg/surrender/indict
    2012-06-15: gupta + guilty/convict
    2012-10-24: gupta + sentenc/two years
glencore-xstrata:
  query: glencore AND xstrata
  events:
    2011-05-19: ipo/offering/listing/debut
    2012-02-02: talks
    2012-02-07: agree/deal/merg + billion
    2012-06-26: qatar + better/terms/demand/3.25
    2012-09-07: rais/sweeten/3.05/improv
    2012-10-01: recommend/back
    2012-11-20: shareholders/investors + approv/back/vot
    2012-11-22: eu/european + approv/clear
    2013-04-16: china/chinese + approv/clear
    2013-05-02: complet/clos
goldman-abacus:
  query: goldman AND (abacus OR tourre)
  events:
    2010-04-16: charg/sue/accus + fraud
    2010-04-20: fsa/financial services authority/britain/uk + investigat/prob
    2010-04-27: senat/lawmakers/hearing/congress
    2010-04-29: criminal/prosecutors
    2010-07-15: '550'
    2010-09-09: fine + million
    2013-07-15: trial
    2013-08-01: liable
google-antitrust:
  query: google AND antitrust
  events:
    2007-04-13: doubleclick
    2007-12-20: doubleclick + approv/clear
    2008-03-11: doubleclick + approv/clear/clos
    2008-11-05: yahoo + abandon/pull/drop/scrap/end/withdr
    2010-05-21: admob
    2010-11-30: investigat/prob + eu/european
    2011-04-08: ita
    2011-06-24: ftc/federal trade + investigat/review/prob
    2011-08-15: motorola
    2011-09-21: schmidt/senat
    2012-02-13: motorola + approv/clear
    2013-01-03: ftc/federal trade/regulators + end/clos/settl
    2013-04-25: concessions/propos/offer
groupon:
  query: groupon
  events:
    2010-12-03: google + reject/turn/spurn/end
    2011-01-10: '950'
    2011-06-02: 750 million/file
    2011-09-23: revenue/operating officer
    2011-11-04: debut/soar/jump/rose/surg/700 million
    2012-02-08: loss
    2012-03-30: revis/restat/weakness
    2012-08-13: revenue + miss/short
    2013-02-28: mason/chief executive/ceo + fire/oust
    2013-08-07: lefkofsky
herbalife:
  query: herbalife
  events:
    2012-05-01: einhorn
    2012-12-19: ackman + short/pyramid
    2013-01-09: loeb/third point
    2013-01-25: icahn + ackman
    2013-02-14: icahn + stake
    2013-04-09: kpmg
    2013-07-31: soros
    2013-10-03: ackman + restructur/options/cover/cut
hostess:
  query: hostess AND twinkies
  events:
    2012-01-11: bankruptcy + file
    2012-11-09: strike
    2012-11-16: liquidat/out of business/shut/clos/wind
    2012-11-19: mediat
    2012-11-21: judge + approv/wind/liquidat
    2013-01-11: flowers
    2013-03-12: apollo/metropoulos
    2013-03-19: judge + approv
hp:
  query: (hp OR "hewlett-packard") AND (hurd OR apotheker OR whitman)
  events:
    2008-05-13: eds/electronic data
    2008-09-15: 24,600
    2009-11-11: 3com
    2010-04-28: palm
    2010-08-06: resign
    2010-09-06: oracle + hire/nam/president
    2010-09-07: sue
    2010-09-30: apotheker + nam
    2011-08-18: autonomy/spin
    2011-09-22: whitman + nam/replac
    2011-10-27: keep/retain + pc/personal computer
    2012-05-23: 27,000
    2012-08-08: 8 billion
    2012-11-20: '8.8'
hp-autonomy:
  query: autonomy AND (hp OR "hewlett-packard")
  events:
    2011-08-18: buy/acqui/bid/offer + billion
    2011-09-22: whitman
    2011-10-03: complet/clos
    2012-05-23: lynch/27,000
    2012-11-20: 8.8/writedown/write-down/improprieties
    2012-11-26: sue/lawsuit
    2012-12-27: justice + investigat/prob
    2013-04-04: lane/chairman + step/resign/relinquish
hsbc:
  query: (hsbc OR "standard chartered") AND laundering
  events:
    2012-07-16: senate + report
    2012-07-17: apolog/step/resign
    2012-07-30: 700 million/2 billion
    2012-08-06: 250 billion/rogue
    2012-08-14: 340 million
    2012-11-05: 1.5 billion/800 million
    2012-12-10: '327'
    2012-12-11: '1.9'
    2013-07-02: judge + approv
iceland-crisis:
  query: iceland AND (banks OR icesave OR imf)
  events:
    2008-09-29: glitnir
    2008-10-06: emergency/sweeping/bankrupt
    2008-10-07: landsbanki/russia
    2008-10-09: kaupthing + took/take/seiz/control
    2008-10-24: imf/international monetary + 2 billion/2.1
    2008-10-28: 18 percent
    2008-11-19: imf/international monetary + approv
    2009-01-26: collaps/resign
    2010-01-05: president + refus/reject/veto
    2010-03-06: referendum/voters + reject/no
    2011-04-10: referendum/voters + reject/no
inbev-anheuser:
  query: inbev AND anheuser
  events:
    2008-05-23: 46 billion/bid/offer
    2008-06-11: 65/46 + offer/bid
    2008-06-26: reject
    2008-07-07: board + replac/remov/oust
    2008-07-11: 70/rais/friendly
    2008-07-14: 52 billion/50 billion + agree/accept/buy
    2008-11-18: complet/clos
    2012-06-29: modelo + 20.1/buy/take
    2013-01-31: block/sue/lawsuit/suit
indymac:
  query: indymac
  events:
    2008-05-12: loss
    2008-07-07: 3,800/stop/halt
    2008-07-11: seiz/fail/took over/clos
    2008-07-14: customers/depositors + line/queue/withdr
    2008-07-16: fbi
    2008-08-01: chapter 7/bankruptcy
    2008-08-20: modif
    2009-01-02: 13.9/buy/sell
    2009-03-19: onewest/complet
italy:
  query: (italy OR italian) AND (debt OR austerity) AND (monti OR berlusconi OR letta)
  events:
    2011-07-15: austerity + approv/pass
    2011-08-05: balanc + budget
    2011-08-12: '45'
    2011-09-14: approv/pass + austerity
    2011-09-19: downgrad/cut + rating
    2011-10-04: moody
    2011-11-04: imf/international monetary + monitor
    2011-11-08: resign
    2011-11-09: 7 percent
    2011-11-13: monti + appoint/ask/nam
    2011-12-04: 30 billion/30-billion/austerity
    2012-01-13: downgrad
    2012-12-08: resign
    2013-02-25: election/vote
    2013-04-28: letta + sworn/government
jc-penney:
  query: penney AND (johnson OR ackman OR ullman)
  events:
    2010-10-08: stake
    2011-06-14: johnson/apple + nam/chief executive/ceo
    2011-12-07: martha stewart
    2012-01-25: pric + plan/strategy/overhaul/simplif/unveil
    2012-05-15: sales/loss/dividend + fell/drop/plung/suspend/scrap
    2012-06-18: francis/president + leav/left/out
    2013-02-27: sales + fell/drop/plung/declin
    2013-04-08: oust/replac/ullman/fired
    2013-04-29: '1.75'
    2013-08-13: ackman + resign/quit/step
    2013-08-26: ackman/pershing + sell/sold/stake
    2013-09-26: shares/stock/offering + sell/rais/84 million
jpm-mortgage:
  query: jpmorgan AND mortgage AND (settlement OR lawsuit)
  events:
    2011-06-21: 153.6/154
    2011-09-02: 17/fhfa/regulator + sue
    2012-02-09: 25 billion
    2012-10-01: schneiderman/attorney general + sue/lawsuit/suit
    2012-11-16: 296.9/297/417
    2013-08-07: criminal
    2013-09-26: dimon + holder/attorney general
    2013-10-11: loss
    2013-10-19: 13 billion
    2013-10-25: '5.1'
    2013-11-15: '4.5'
    2013-11-19: 13 billion
knight:
  query: '"knight capital"'
  events:
    2012-08-01: glitch/software/technology/errant
    2012-08-02: '440'
    2012-08-06: 400 million
    2012-11-28: getco/virtu
    2012-12-19: getco + buy/agree/1.4
    2013-10-16: 12 million
kodak:
  query: kodak
  events:
    2011-07-20: patent + sale/sell/explor
    2011-09-30: jones day/law firm/bankruptcy
    2012-01-04: bankruptcy/chapter 11 + prepar
    2012-01-19: file + bankruptcy/chapter 11
    2012-02-09: cameras + stop/exit/phas
    2012-12-19: '525'
    2013-08-20: approv + plan/bankruptcy
    2013-09-03: emerg
kraft-cadbury:
  query: cadbury AND kraft
  events:
    2009-09-07: reject/rebuff/bid/offer + billion
    2009-09-30: deadline/november 9/put up
    2009-11-09: hostile/formal
    2009-11-18: hershey + ferrero
    2009-12-14: defen/target/reject
    2010-01-05: buffett/berkshire/pizza/nestle
    2010-01-19: agree/deal/accept/seal/recommend + billion
    2010-02-02: control/won/accept/shareholders + percent/cadbury
lloyds:
  query: (lloyds OR hbos) AND (government OR takeover OR bailout)
  events:
    2008-04-29: rights issue/4 billion
    2008-09-18: 12.2/22 billion/takeover/rescue
    2008-10-13: 37 billion/17 billion
    2008-11-19: shareholders + approv/back/vot
    2009-02-13: loss
    2009-03-07: 260 billion/65 percent/77 percent/majority
    2009-05-17: blank/chairman
    2009-11-03: 13.5/21 billion/rights
    2010-11-03: horta/santander
    2011-05-05: '3.2'
    2011-06-30: 15,000
    2011-11-02: leave/illness/break/sick
    2013-04-24: co-op
    2013-09-17: 6 percent/3.2 billion/sold
merrill:
  query: merrill AND (o'neal OR thain) AND (subprime OR writedown*)
  events:
    2007-10-05: 5.5/5 billion/write
    2007-10-24: 7.9/8.4/loss
    2007-10-30: o'neal + oust/retir/resign/leav
    2007-11-14: thain + nam
    2007-12-24: temasek/6.2
    2008-01-15: '6.6'
    2008-01-17: loss/16 billion/14.1
    2008-04-17: loss/4,000
    2008-07-17: loss/bloomberg
    2008-07-28: 8.5/30.6/5.7
    2008-09-15: bank of america + buy/acqui
monolines:
  query: (ambac OR mbia) AND "bond insurer*"
  events:
    2007-12-10: warburg
    2007-12-28: buffett/berkshire
    2008-01-18: fitch + ambac
    2008-01-23: regulator + banks
    2008-02-12: buffett + 800 billion/offer/reinsur
    2008-02-25: affirm
    2008-03-05: 1.5 billion
    2008-06-05: cut/strip/downgrad
    2008-06-19: moody + cut/strip/downgrad
    2009-02-18: split/separate/restructur
    2010-03-25: wisconsin/regulator + seiz/took/take
    2010-11-08: bankruptcy
    2013-05-06: bank of america + settl
netflix:
  query: netflix
  events:
    2010-11-22: streaming + plan/price
    2011-07-12: price + rais/increas/hik/separat
    2011-09-01: starz
    2011-09-15: subscriber + cut/forecast/lower
    2011-09-19: qwikster/split/separat
    2011-10-10: qwikster/abandon/revers/drop/scrap
    2011-10-24: 800,000/lost
    2012-10-31: icahn
    2012-11-05: poison pill
    2012-12-04: disney
    2013-01-23: profit
    2013-10-22: icahn + sold/cut/sell
nokia:
  query: nokia AND (elop OR microsoft)
  events:
    2010-09-10: elop + nam/hire/replac/appoint
    2011-02-11: microsoft + team/partner/alliance/windows
    2011-04-27: 7,000
    2011-05-31: warn/abandon/outlook
    2011-10-26: unveil/launch + windows/lumia
    2012-04-11: warn/loss
    2012-06-14: 10,000
    2012-09-05: lumia + unveil/show/new
    2013-07-01: siemens
    2013-09-03: 7.2/5.44
    2013-11-19: shareholders + approv
northern-rock:
  query: '"northern rock"'
  events:
    2007-09-14: emergency/queue/rescue
    2007-09-17: guarantee
    2007-10-12: virgin/branson
    2007-10-19: chairman + resign/quit/step
    2007-11-16: applegarth/chief executive + resign/quit/step
    2007-11-26: virgin + preferred/pick
    2008-01-21: bonds/guarantee/plan
    2008-02-17: nationali
    2008-03-18: jobs
    2011-11-17: virgin + sell/sold/buy/sale
nyse-boerse:
  query: '"deutsche boerse" AND nyse'
  events:
    2011-02-09: talks
    2011-02-15: deal/agree/take over/acqui + billion/largest
    2011-04-01: nasdaq + bid/offer
    2011-04-10: reject
    2011-05-16: withdr/drop/pull/abandon
    2011-07-07: shareholders/investors + approv/vot/back
    2011-07-14: shareholders + approv/back/tender
    2012-02-01: block/reject/veto
    2012-12-20: 8.2/intercontinental + buy/agree/deal
obamacare:
  query: (obamacare OR "healthcare law" OR "healthcare reform" OR "healthcare overhaul")
  events:
    2009-11-07: house + approv/pass
    2009-12-24: senate + approv/pass
    2010-03-21: house + approv/pass
    2010-03-23: sign
    2010-12-13: judge + unconstitutional/struck
    2011-01-31: judge + unconstitutional/struck
    2011-11-14: supreme court
    2012-06-28: supreme court + uph
    2013-07-02: delay
    2013-10-01: exchanges/marketplaces/website/launch/open
    2013-11-13: 106,000/enroll
    2013-11-14: cancel/fix
olympus:
  query: olympus
  events:
    2011-10-14: fired/sack/oust/dismiss
    2011-10-26: kikukawa/chairman + resign/quit/step
    2011-11-08: admit + loss
    2011-12-06: panel/report
    2011-12-14: restat/accounts/earnings
    2012-01-06: woodford + drop/abandon/end/gave up/give
    2012-01-20: list + keep/remain/stay
    2012-02-16: arrest
    2012-09-25: guilty
    2012-09-28: sony
opel:
  query: opel
  events:
    2008-11-14: guarantee/aid + ask/seek/sought
    2009-02-27: 3.3/plan
    2009-05-04: fiat
    2009-05-20: bids/offers/bidders
    2009-05-30: magna + deal/agree
    2009-09-10: magna + sell/agree/sale
    2009-11-03: keep/revers/abandon/scrap
    2010-02-09: 8,300/plan/2.7
    2010-06-09: reject/refus/turned down
    2010-06-16: withdr/drop
    2012-07-12: stracke/chief + step/oust/resign/replac
    2012-12-10: bochum
peregrine:
  query: peregrine AND wasendorf
  events:
    2012-07-09: suicide/frozen/froze/missing
    2012-07-10: bankruptcy/sue/fraud
    2012-07-13: arrest/confess
    2012-08-13: indict
    2012-09-17: guilty
    2013-01-31: 50 years
    2013-06-05: bank + sue
phone-hacking:
  query: '"news corp" AND hacking'
  events:
    2011-07-07: clos/shut + news of the world/tabloid/paper
    2011-07-08: coulson/arrest
    2011-07-13: bskyb/british sky + withdr/drop/pull/abandon
    2011-07-15: brooks/hinton + resign/quit
    2011-07-17: arrest/resign
    2011-07-19: parliament/committee/lawmakers/humble
    2011-11-10: james murdoch + parliament/committee/lawmakers
    2012-02-29: james murdoch + resign/step/quit/relinquish
    2012-04-03: chairman + resign/step/quit
    2012-05-01: fit/unfit
    2012-06-28: split/separat
porsche-vw:
  query: porsche AND (volkswagen OR vw)
  events:
    2007-03-24: stake/30/31 percent + rais/increas/lift/bid
    2007-10-23: court + law
    2008-03-03: majority
    2008-10-26: 74/75 percent
    2008-10-28: biggest/largest/most valuable/squeeze
    2009-05-06: merg/integrated
    2009-07-23: wiedeking/chief executive + oust/quit/resign/leav/sack/step/ax
    2009-08-13: 42 percent/agree/deal
    2011-09-08: merger + delay/not/off
    2012-07-04: remaining/rest/half/4.46
portugal-bailout:
  query: (portugal OR portuguese) AND bailout AND lisbon
  events:
    2011-01-12: auction/bond sale/sold
    2011-03-23: resign/reject
    2011-04-06: ask/request/seek
    2011-05-03: 78 billion/78-billion
    2011-05-16: approv/back
    2011-06-05: election/won/vot
    2011-07-05: junk
    2012-09-11: deficit + eas/relax/more time
    2013-04-05: court + reject/struck/rul
    2013-07-02: resign
    2013-07-21: president + government
rbs:
  query: rbs AND (government OR loss OR capital OR abn)
  events:
    2007-10-08: abn
    2008-04-22: rights issue/12 billion
    2008-08-08: loss
    2008-10-13: 20 billion/37 billion/bail/goodwin
    2008-11-28: 58 percent/57.9/majority
    2009-01-19: loss/28 billion
    2009-02-26: 24.1/loss/325 billion
    2009-11-03: sell/break/84 percent/25.5/shake
    2012-01-29: bonus + waiv/declin/turn/give/gave
    2012-01-31: knighthood
    2013-02-06: fine/612/610/libor
    2013-06-12: hester + step/leav/oust
    2013-08-02: mcewan
    2013-11-01: bad bank
saab:
  query: saab
  events:
    2009-02-20: protection/reorgani
    2009-06-16: koenigsegg
    2009-11-24: koenigsegg/buyer + pull/withdr/back/collaps/walk
    2009-12-18: wind/clos/shut
    2010-01-26: spyker + sell/buy/deal/agree
    2010-02-23: complet/clos/finali
    2011-04-06: production + halt/stop
    2011-06-23: wages/salaries/pay
    2011-09-07: protection + file/appl/sought/seek
    2011-10-28: pang da/youngman/chinese + buy/sell/sale/100 million
    2011-12-19: bankrupt
    2012-06-13: electric/chinese-japanese + buy/bought/sold
sac:
  query: '"sac capital"'
  events:
    2012-11-20: martoma/former + charg/arrest
    2012-11-28: wells notice/civil charges/sec
    2013-03-15: 616/614/600 million/602
    2013-03-29: steinberg + arrest/charg
    2013-05-20: subpoena
    2013-07-19: cohen + charg/fail
    2013-07-25: indict/criminal
    2013-11-04: guilty + billion
sanofi-genzyme:
  query: genzyme
  events:
    2009-06-16: virus/viral + plant
    2010-05-24: 175 million
    2010-07-23: sanofi + approach/sound
    2010-08-29: 18.5/$69
    2010-08-30: reject
    2010-10-04: hostile
    2010-12-13: extend
    2011-01-31: books/due diligence/confidential
    2011-02-16: 20.1/$74
satyam:
  query: satyam
  events:
    2008-12-16: maytas/abandon/1.6 billion
    2008-12-23: world bank
    2009-01-07: resign/quit/inflat/fraud
    2009-01-09: arrest/board
    2009-01-11: board + appoint/nam/new
    2009-04-13: mahindra
shutdown-2013:
  query: '"government shutdown" AND (obamacare OR healthcare)'
  events:
    2013-09-20: house + pass/vot/approv
    2013-09-27: senate + pass/vot/approv
    2013-10-01: began/begin/start/shut down/first time
    2013-10-02: obama + met/meet
    2013-10-10: republican + offer/propos/plan
    2013-10-15: fitch
    2013-10-16: approv/pass/deal/end
    2013-10-17: reopen/return/back to work/signed
siemens:
  query: siemens AND (bribery OR corruption)
  events:
    2006-11-15: raid/search
    2007-04-19: pierer/chairman + resign/step/quit
    2007-04-25: kleinfeld/chief executive + leav/quit/resign/step
    2007-05-20: loescher
    2007-10-04: '201'
    2008-07-29: sue/damages
    2008-12-15: 800 million/1.3 billion/settl/guilty
    2011-12-13: charg + former
sirius-xm:
  query: sirius AND xm
  events:
    2007-02-19: merg/buy/combin
    2007-11-13: shareholders + approv
    2008-03-24: justice/antitrust + approv/clear
    2008-06-16: martin/chairman + support/recommend/back/propos
    2008-07-25: fcc/federal communications/regulators + approv
    2008-07-29: complet
    2009-02-10: bankruptcy/chapter 11
    2009-02-17: liberty + 530/loan/lend
socgen-kerviel:
  query: kerviel
  events:
    2008-01-24: fraud/rogue/loss + billion
    2008-01-26: custody/police
    2008-01-28: investigation/freed/released/charg + formal/judge
    2008-01-30: board + bouton/chairman
    2008-02-08: custody/jail/detention/detain
    2008-02-11: rights issue/capital + billion
    2008-03-18: releas/freed/free
    2010-06-08: trial
    2010-10-05: sentenc/jail/prison/guilty
    2012-10-24: appeal + lost/upheld/reject/lose
sp-downgrade:
  query: '"standard & poor''s" AND "united states" AND (downgrade OR aaa)'
  events:
    2011-04-18: outlook/negative/threat
    2011-07-14: one-in-two/50/warn/watch
    2011-08-05: aa/lost/cut/downgrad
    2011-08-08: stocks/dow/wall street + plung/fell/tumbl/worst
    2011-08-22: sharma/president + step/replac
    2012-01-13: nine/france
    2013-02-05: sue/5 billion/lawsuit
    2013-06-10: stable
spain-banks:
  query: bankia OR ("spanish banks" AND (rescue OR bailout OR capital))
  events:
    2010-05-22: cajasur
    2012-02-02: 50 billion
    2012-05-07: rato/chairman + step/resign/quit
    2012-05-09: took over/take over/nationali/stake
    2012-05-11: 30 billion/provision/reform
    2012-05-17: moody + 16/banks
    2012-05-25: 19 billion
    2012-06-09: 100 billion
    2012-06-21: 62 billion
    2012-06-25: formal + request/ask
    2012-06-29: direct + banks
    2012-07-11: 65 billion
    2012-07-20: approv
    2012-08-31: bad bank
    2012-09-28: 59.3/60 billion
    2012-11-28: 37 billion/approv
sprint-softbank:
  query: sprint AND (softbank OR clearwire)
  events:
    2008-05-07: clearwire + venture/14.5/combin
    2012-10-11: softbank + talks
    2012-10-15: softbank + 20 billion/20.1/70 percent
    2012-12-17: clearwire + 2.2/2.97
    2013-01-08: dish + clearwire
    2013-04-15: dish + 25.5
    2013-06-10: softbank + rais/sweeten/21.6
    2013-06-20: sprint + rais/$5
    2013-06-25: shareholders + approv/vot
    2013-07-10: complet/clos
stanford:
  query: '"allen stanford"'
  events:
    2009-02-17: charg/accus + fraud
    2009-02-19: found/served/located/tracked + fbi/virginia/papers
    2009-02-26: pendergest/chief investment + arrest/charg
    2009-06-19: indict/charg/arrest/surrender
    2009-08-27: davis/chief financial/cfo + guilty
    2011-01-26: incompetent/unfit/competent
    2012-03-06: guilty/convict
    2012-06-14: sentenc/110
strauss-kahn:
  query: '"strauss-kahn"'
  events:
    2007-09-28: nam/select/chose/elect/appoint
    2008-10-25: clear
    2011-05-15: arrest/charg
    2011-05-16: bail + den/refus/without
    2011-05-18: resign
    2011-05-19: indict/bail
    2011-06-06: not guilty
    2011-06-28: lagarde + elect/nam/select/chose/won/pick
    2011-07-01: releas/freed/credib
    2011-08-23: dismiss/drop
stress:
  query: '"stress test*" AND banks'
  events:
    2009-02-25: stress test + launch/began/begin/unveil/detail
    2009-04-24: method/paper/white/how
    2009-05-07: 74.6/75 billion
    2010-06-17: publish/disclos
    2010-07-23: seven + fail
    2011-03-18: dividend
    2011-03-31: 24 billion
    2011-07-15: eight + fail
    2011-12-08: 115 billion/114.7
    2012-03-13: pass/fail
    2012-09-28: 59.3/60 billion
    2013-03-07: ally/17
    2013-03-14: jpmorgan/goldman/approv
sun-oracle:
  query: '"sun microsystems" AND (oracle OR ibm)'
  events:
    2009-03-18: ibm + talks
    2009-04-05: talks + collaps/broke/withdr
    2009-04-20: oracle + buy/acqui
    2009-07-16: shareholders + approv
    2009-08-20: justice/antitrust + approv/clear
    2009-09-03: eu/european + investigat/prob
    2009-11-09: object
    2010-01-21: approv/clear
    2010-01-27: complet/clos
tarp:
  query: (tarp OR "700 billion") AND (bailout OR rescue)
  events:
    2008-09-20: 700 billion + congress/plan/propos/ask
    2008-09-23: paulson/bernanke + urg/congress/lawmakers/warn
    2008-09-25: talks/deal + stall/chaos/disarray/collaps/broke
    2008-09-28: lawmakers/leaders/congress + agree/deal/tentative
    2008-09-29: house/lawmakers + reject/defeat/voted down
    2008-10-01: senate + approv/pass
    2008-10-03: house/bush/congress + approv/pass/sign
    2008-10-14: 250 billion
    2008-11-12: paulson/treasury + abandon/back/shift/scrap/drop
    2009-01-15: senate + 350 billion
    2009-02-04: 500,000
    2009-02-10: geithner/treasury + plan
    2009-03-23: toxic + plan
    2009-06-09: repay + 68 billion/10
    2009-12-09: extend
tesla:
  query: tesla AND (musk OR "model s")
  events:
    2009-05-19: daimler
    2009-06-23: '465'
    2010-01-29: file + ipo/public
    2010-05-20: toyota
    2010-06-29: debut/soar/surg/rose/jump
    2012-06-22: deliver
    2013-05-08: profit
    2013-05-22: repa/paid + loan
    2013-10-02: fire
    2013-11-19: investigat/prob
tribune:
  query: tribune AND (zell OR bankruptcy)
  events:
    2007-04-02: '8.2'
    2007-08-21: shareholders + approv
    2007-11-30: fcc/waiver
    2007-12-20: complet/clos/private
    2008-05-12: newsday
    2008-12-08: bankruptcy + file
    2009-08-21: cubs
    2010-10-22: michaels/chief executive + resign
    2012-07-13: judge + approv/confirm
    2012-12-31: emerg
    2013-07-01: 2.73/2.7 billion
twitter:
  query: twitter AND ipo
  events:
    2013-09-12: file + confidential/ipo/public
    2013-10-03: 1 billion/revenue/filing
    2013-10-15: new york stock exchange/nyse
    2013-10-24: 17/20
    2013-11-04: rais + range/price
    2013-11-06: '26'
    2013-11-07: debut/soar/jump/surg/73
ubs-rogue:
  query: adoboli
  events:
    2011-09-15: 2 billion/rogue/unauthori + loss/lost/arrest
    2011-09-16: charg
    2011-09-18: '2.3'
    2011-09-24: gruebel/chief executive/ceo + resign/quit
    2011-10-05: equities + resign/quit
    2012-01-30: not guilty/denied/plead
    2012-11-20: jail/convict/guilty/sentenc
    2012-11-26: fine
ubs-subprime:
  query: ubs AND (writedown* OR subprime) AND (ospel OR rohner OR gruebel OR kurer)
  events:
    2007-07-06: wuffli/chief executive
    2007-10-01: write/loss
    2007-12-10: 10 billion
    2008-01-30: 4 billion/14 billion/loss
    2008-02-27: shareholders + approv/back
    2008-04-01: 19 billion/ospel
    2008-05-06: 5,500
    2008-08-12: separat/split
    2008-10-16: government/state/switzerland + billion
    2009-02-10: loss
    2009-02-26: gruebel
    2009-04-15: 8,700
ubs-tax:
  query: ubs AND (tax AND (evasion OR irs OR secrecy))
  events:
    2008-06-19: birkenfeld/former ubs banker + guilty
    2008-07-17: senate/hearing/apolog/stop + offshore/tax
    2008-11-12: weil/indict/charg + executive/head/banker/weil
    2009-02-18: '780'
    2009-02-19: 52,000
    2009-03-13: secrecy + relax/ease/agree/concession/oecd/cooperat
    2009-08-12: deal/agreement/settle
    2009-08-19: 4,450/names/accounts + agree/deal/hand/reveal
    2010-01-22: court + rul
    2010-06-17: parliament/lawmakers + approv/back/pass
verizon-vodafone:
  query: verizon AND vodafone AND wireless
  events:
    2008-06-05: alltel
    2011-07-28: dividend
    2013-04-02: den/not/no
    2013-04-24: 100 billion/advisers
    2013-08-29: talks
    2013-09-02: 130 billion
    2013-09-11: 49 billion
wachovia:
  query: wachovia
  events:
    2007-05-31: edwards
    2008-04-14: loss/7 billion/dividend
    2008-06-02: thompson/chief executive + oust
    2008-07-09: steel + nam/chief executive
    2008-07-22: loss + billion
    2008-08-15: auction-rate/auction rate
    2008-09-29: citigroup + buy/acqui/agree/take
    2008-10-03: wells fargo + buy/acqui/agree/deal
    2008-10-09: citigroup + abandon/end/walk/drop/broke/gave up/back
    2008-10-22: 23.9/23.7
    2008-12-31: complet/clos
walmart-mexico:
  query: '"wal-mart" AND (bribery OR bribes)'
  events:
    2012-04-21: new york times/report/alleg
    2012-04-23: shares + fell/drop/lost/wip/tumbl
    2012-04-24: compliance
    2012-05-03: sue/lawsuit/calstrs/teachers
    2012-06-01: shareholders/meeting
    2012-11-15: brazil/china/india
    2012-12-17: new york times/report
wamu:
  query: '"washington mutual" OR wamu'
  events:
    2007-11-01: cuomo/attorney general + apprais
    2007-12-10: dividend/jobs + cut/slash
    2008-04-08: 7 billion
    2008-07-22: loss + billion
    2008-09-08: killinger/chief executive + oust/replac
    2008-09-25: seiz/clos/fail + jpmorgan/regulator/government/largest
    2008-09-27: bankruptcy/chapter 11 + file
    2010-04-13: senat/hearing/congress
    2011-03-17: fdic/federal deposit + sue
    2012-02-17: plan + approv
yahoo-ceo:
  query: yahoo AND (bartz OR mayer OR loeb OR alibaba)
  events:
    2009-01-13: bartz + nam/appoint
    2009-07-29: microsoft + search
    2011-05-12: alipay
    2011-09-06: bartz + fire/oust
    2012-01-04: thompson/paypal
    2012-01-17: yang + resign/quit
    2012-04-04: 2,000
    2012-05-03: degree/resume/academic/educational
    2012-05-13: thompson/chief executive/ceo + step/replac/resign/out
    2012-05-20: '7.1'
    2012-07-16: mayer
    2013-05-20: tumblr
    2013-07-22: third point/loeb
yellen:
  query: (yellen OR summers) AND fed AND (chair OR chairman OR succeed)
  events:
    2009-08-25: bernanke + nominat/second term/reappoint
    2010-01-28: bernanke + senate
    2010-04-29: yellen + nominat/nam
    2013-07-31: obama + summers
    2013-09-15: summers + withdr
    2013-10-09: yellen + nominat
    2013-11-14: yellen + senat/hearing/defen
    2013-11-21: committee/panel + approv/back/vot
yen:
  query: (boj OR "bank of japan") AND (abe OR kuroda OR intervention)
  events:
    2010-09-15: interven
    2010-10-05: zero/cut
    2011-03-18: g7/group of seven
    2011-08-04: interven
    2011-10-31: interven
    2012-12-16: election/landslide/won
    2013-01-22: 2 percent
    2013-02-28: kuroda + nominat
    2013-04-04: 1.4 trillion/doubl/stimulus
    2013-10-01: sales tax
